"""The back end of a served game: players, reports and the live clock."""
