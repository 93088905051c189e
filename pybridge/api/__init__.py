"""The public functions: signatures, documentation and checks. Each prepares a job for an engine."""
