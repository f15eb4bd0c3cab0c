"""The marking page of `dashpot review`: its live grades, its cards, its actions, its server."""
