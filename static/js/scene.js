// A table with no map.
import "./connection.js";
import "./dialogs.js";
