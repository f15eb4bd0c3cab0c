"""The client of Canvas's API, behind the `dashpot canvas` commands."""
