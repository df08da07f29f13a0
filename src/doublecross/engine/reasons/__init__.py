"""Why a move is good or bad, as data. `render/explain/` puts it into words."""
