//! Tells the player what a scaffold has written.

use crate::os::path::from_here;
use crate::project::scaffold::Change;
use crate::term::Listener;

pub fn report(changes: Vec<Change>, listener: &dyn Listener) {
    for change in changes {
        match change {
            Change::Created(path) => listener.did("Created", &from_here(&path)),
            Change::Kept(path) => {
                listener.did("Kept", &format!("{}, which exists already", from_here(&path)))
            }
            Change::Added(what, path) => {
                listener.did("Added", &format!("{what} {}", from_here(&path)))
            }
            Change::Left(what) => listener.note(&what),
        }
    }
}
