"""The private PostgreSQL that runs in the data folder when no other database is configured."""

from app.store.cluster.errors import ClusterError, FolderInUse
from app.store.cluster.folder import default_data_dir
from app.store.cluster.lifecycle import private_database, running_database

__all__ = ["ClusterError", "FolderInUse", "default_data_dir", "private_database", "running_database"]
