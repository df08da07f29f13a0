"""Why a move is good or bad, in the terms that players use."""
