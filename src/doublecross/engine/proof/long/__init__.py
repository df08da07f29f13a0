"""Long proofs, which can be resumed from a checkpoint or shared out over a cluster.

Each null-window search is split into a tree of subproblems (`subproblem`), which a `scheduler`
hands out in short time slices (`searchers`, `worker`). The costly transposition table entries of
each slice are exported (`entries`) to the other workers and to the `state`, which a `checkpoint`
keeps on disk. `prover` offers all this through the interface of the ordinary prover.
"""
