"""Every market of a tournament as plain values. The library and the service both use these."""
