//! What was sealed and unsealed.
