"""Long jobs: kernels, parts, threads, clusters and checkpoints."""
