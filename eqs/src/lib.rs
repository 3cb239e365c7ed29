//! A parallel environment-query engine: generate, filter, score and pick.
