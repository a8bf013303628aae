"""The files, command and route of the in-running probit."""
