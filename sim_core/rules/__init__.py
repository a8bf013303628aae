"""The rules of a tournament: scorecards, cuts, playoffs and the leaderboard."""
