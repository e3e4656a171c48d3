//! What a sync fetched.
