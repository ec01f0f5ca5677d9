//! The standard passes, and the driver that runs them from a command line.
