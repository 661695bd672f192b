//! The one folder that may be read and written at the request of anyone on the network.

use super::{limits::Limits, model::Map};
use crate::base::{
    document::Document,
    failure::{ErrorCode, Failure, invalid},
    file,
    spelling::quoted,
};
use std::{
    path::{Path, PathBuf, absolute},
    sync::Arc,
};

/// Linux's own limit, in bytes.
const LONGEST_PATH: usize = 4096;

#[derive(Clone, Debug)]
pub struct MapFolder {
    path: PathBuf,
    /// The folder of a map that is part of an installed package. Maps are loaded from it too, but never saved there.
    installed: Option<PathBuf>,
    limits: Limits,
}

impl MapFolder {
    /// `map_folder`, or else the folder of `map` if that is the user's own, or else one in ROS's home.
    pub fn new(map_folder: &str, map: &str, limits: Limits) -> std::io::Result<MapFolder> {
        let in_ros_home = || absolute(ros_home().join("hover_nav"));
        let beside_map = || absolute(map).map(|map| map.with_file_name(""));
        let (path, installed) = if !map_folder.is_empty() {
            (absolute(map_folder)?, None)
        } else if map.is_empty() {
            (in_ros_home()?, None)
        } else if is_installed(&absolute(map)?) {
            (in_ros_home()?, Some(beside_map()?))
        } else {
            (beside_map()?, None)
        };
        Ok(MapFolder {
            path,
            installed,
            limits,
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// As `resolve`, but a map that the folder lacks may be an installed one.
    pub fn for_loading(&self, path: &str) -> Result<PathBuf, Failure> {
        let own = self.resolve(path);
        let exists =
            |found: &Result<PathBuf, Failure>| found.as_ref().is_ok_and(|path| path.exists());
        let Some(installed) = self.installed.clone().filter(|_| !exists(&own)) else {
            return own;
        };
        MapFolder {
            path: installed,
            ..self.clone()
        }
        .resolve(path)
    }

    /// Where `path` leads, with links and `..` resolved, if that is inside the folder.
    fn resolve(&self, path: &str) -> Result<PathBuf, Failure> {
        if path.is_empty() || path.len() > LONGEST_PATH || path.contains('\0') {
            return Err(invalid(format!("{} is no path", quoted(path))));
        }
        let missing = |error| {
            ErrorCode::FileError.because(format!("the map folder {}: {error}", self.path.display()))
        };
        let folder = self.path.canonicalize().map_err(missing)?;
        let joined = folder.join(path);
        // The same answer whether or not the outside path exists, so that it reveals nothing.
        let forbidden = || {
            ErrorCode::ForbiddenPath.because(format!(
                "{} is outside the map folder, {}",
                quoted(path),
                folder.display()
            ))
        };
        let existing = joined
            .ancestors()
            .find(|part| part.symlink_metadata().is_ok())
            .unwrap_or(Path::new("/"));
        let rest = joined.strip_prefix(existing).map_err(|_| forbidden())?;
        let mut resolved = existing.canonicalize().map_err(|_| forbidden())?;
        resolved.extend(rest);
        if !resolved.starts_with(&folder) || rest.iter().any(|part| part == "..") {
            return Err(forbidden());
        } else if resolved.exists() && !resolved.is_file() {
            return Err(ErrorCode::FileError.because(format!("{} is not a file", quoted(path))));
        }
        Ok(resolved)
    }

    /// Returns where it went. `map` is asked for only if the path is allowed.
    pub fn save(&self, path: &str, map: impl FnOnce() -> Arc<Map>) -> Result<PathBuf, Failure> {
        let resolved = self.for_saving(path)?;
        // The old file may be the one that the node starts with. A new name loses nothing, whatever the size.
        let limits = if resolved.exists() {
            self.limits
        } else {
            Limits::default()
        };
        map().save_within(&resolved, limits)?;
        Ok(resolved)
    }

    /// Only a map may be replaced: the folder may also hold the robot's parameters.
    fn for_saving(&self, path: &str) -> Result<PathBuf, Failure> {
        // If it cannot be made, resolving says so.
        let _ = std::fs::create_dir_all(&self.path);
        let resolved = self.resolve(path)?;
        let extension = resolved.extension().and_then(|end| end.to_str());
        if !matches!(extension, Some("yaml" | "yml")) {
            return Err(ErrorCode::ForbiddenPath
                .because(format!("{} does not end in .yaml or .yml", quoted(path))));
        }
        check_replaceable(&resolved, self.limits)?;
        Ok(resolved)
    }
}

fn ros_home() -> PathBuf {
    let set = std::env::var_os("ROS_HOME").map(PathBuf::from);
    set.or_else(|| Some(std::env::home_dir()?.join(".ros")))
        .unwrap_or_default()
}

/// Whether it is in a package's share folder, which the next build or upgrade replaces.
fn is_installed(path: &Path) -> bool {
    let prefixes = std::env::var_os("AMENT_PREFIX_PATH").unwrap_or_default();
    std::env::split_paths(&prefixes).any(|prefix| path.starts_with(prefix.join("share")))
}

/// Refuses a file that exists, unless it is empty or is meant as a map, with or without mistakes.
pub fn check_replaceable(path: &Path, limits: Limits) -> Result<(), Failure> {
    let is_map = |text: &str| {
        Document::parse(text, limits.nodes)
            .is_ok_and(|document| document.root().get("regions").is_some())
    };
    let is_replaceable = |text: String| text.trim().is_empty() || is_map(&text);
    if path.exists() && !file::read_text(path, limits.bytes).is_ok_and(is_replaceable) {
        let name = quoted(&path.to_string_lossy());
        return Err(ErrorCode::ForbiddenPath
            .because(format!("{name} exists and is not a map within the limits")));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::{fs, os::unix::fs::symlink};

    #[test]
    fn only_paths_inside_the_folder_are_served() {
        let root = tempfile::tempdir().unwrap();
        let inside = root.path().join("maps");
        let outside = root.path().join("maps2");
        fs::create_dir_all(inside.join("sub")).unwrap();
        fs::create_dir(&outside).unwrap();
        fs::write(outside.join("secret.yaml"), "regions: []").unwrap();
        fs::write(
            inside.join("params.yaml"),
            "max_speed: 1 # slow, for the wet regions",
        )
        .unwrap();
        symlink(&outside, inside.join("door")).unwrap();
        symlink(outside.join("secret.yaml"), inside.join("link.yaml")).unwrap();
        symlink(outside.join("absent.yaml"), inside.join("dangling.yaml")).unwrap();
        let folder = MapFolder {
            path: inside.clone(),
            installed: None,
            limits: Limits::default(),
        };
        let absolute = outside.join("secret.yaml");
        for path in [
            "../maps2/secret.yaml",
            "door/new.yaml",
            "link.yaml",
            "dangling.yaml",
            "no/../../x.yaml",
            absolute.to_str().unwrap(),
        ] {
            assert_eq!(
                folder.resolve(path).unwrap_err().error,
                ErrorCode::ForbiddenPath,
                "{path}"
            );
            assert_eq!(
                folder.for_saving(path).unwrap_err().error,
                ErrorCode::ForbiddenPath,
                "{path}"
            );
        }
        for path in ["params.yaml", "run.sh"] {
            assert_eq!(
                folder.for_saving(path).unwrap_err().error,
                ErrorCode::ForbiddenPath,
                "{path}"
            );
        }
        let wanted = inside.canonicalize().unwrap().join("a.yaml");
        for path in ["a.yaml", "sub/../a.yaml", wanted.to_str().unwrap()] {
            assert_eq!(folder.for_saving(path).unwrap(), wanted);
        }
        assert_eq!(
            folder.resolve("sub").unwrap_err().error,
            ErrorCode::FileError
        );
        assert_eq!(
            folder.resolve("a\0").unwrap_err().error,
            ErrorCode::InvalidRequest
        );
    }

    #[test]
    fn a_map_over_the_lowered_limits_is_saved_only_under_a_new_name() {
        let root = tempfile::tempdir().unwrap();
        let folder = MapFolder {
            path: root.path().to_owned(),
            installed: None,
            limits: Limits {
                nodes: 5,
                ..Limits::default()
            },
        };
        let house = || Arc::new(Map::load("config/maps/house.yaml").unwrap());
        fs::write(root.path().join("old.yaml"), "regions: []").unwrap();
        assert!(
            folder
                .save("old.yaml", house)
                .unwrap_err()
                .message
                .contains("5 nodes, and could not be loaded")
        );
        assert_eq!(
            fs::read(root.path().join("old.yaml")).unwrap(),
            b"regions: []"
        );
        assert_eq!(
            Map::load(folder.save("new.yaml", house).unwrap())
                .unwrap()
                .node_count(),
            house().node_count()
        );
    }
}
