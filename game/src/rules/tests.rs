//! Each rule of each event.
