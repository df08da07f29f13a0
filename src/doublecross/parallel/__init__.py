"""Runs searches in worker processes, on this machine or on a Dask cluster."""
