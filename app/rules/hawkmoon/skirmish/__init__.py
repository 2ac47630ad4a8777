"""The skirmish: the devices in use, on a measured map."""
