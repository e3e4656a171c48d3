//! Fetches a private leaderboard.
