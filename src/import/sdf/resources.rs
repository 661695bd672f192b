//! Finds the files that a world names. Nothing is downloaded.

use super::fault::SdfFault;
use crate::{
    base::{file, file_error::FileError, spelling::quoted},
    import::xml::Element,
};
use itertools::{Itertools, chain};
use std::{
    env, fs,
    path::{Path, PathBuf},
};

const PATH_VARIABLES: [&str; 4] = [
    "GZ_SIM_RESOURCE_PATH",
    "GAZEBO_MODEL_PATH",
    "IGN_GAZEBO_RESOURCE_PATH",
    "SDF_PATH",
];
const LARGEST_CONFIG: usize = 1 << 20;

pub struct Resources {
    /// Folders of models and of packages, in the order of search.
    given: Vec<PathBuf>,
    fuel_caches: Vec<PathBuf>,
    /// The same, found from where the world is.
    nearby: Vec<PathBuf>,
}

fn folders_in(variable: &str) -> Vec<PathBuf> {
    env::split_paths(&env::var_os(variable).unwrap_or_default())
        .filter(|folder| !folder.as_os_str().is_empty())
        .collect()
}

fn subfolders(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.path()).sorted().collect()
}

fn absolute(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

impl Resources {
    pub fn new(world: &Path, model_paths: &[PathBuf]) -> Resources {
        let mut given = model_paths.to_vec();
        given.extend(PATH_VARIABLES.into_iter().flat_map(folders_in));
        let mut fuel_caches = folders_in("GZ_FUEL_CACHE_PATH");
        fuel_caches.extend(
            env::home_dir()
                .iter()
                .flat_map(|home| [home.join(".gz/fuel"), home.join(".ignition/fuel")]),
        );
        let world = absolute(world);
        let above = world
            .ancestors()
            .skip(1)
            .map(|folder| folder.join("models"));
        let mut nearby: Vec<_> = above.filter(|folder| folder.is_dir()).collect();
        nearby.extend(world.parent().map(Path::to_owned));
        nearby.extend(
            folders_in("AMENT_PREFIX_PATH")
                .iter()
                .map(|prefix| prefix.join("share")),
        );
        Resources {
            given,
            fuel_caches,
            nearby,
        }
    }

    /// The file or folder that `uri` means in the file `from`.
    pub fn find(&self, uri: &str, from: &Path) -> Result<PathBuf, SdfFault> {
        let from = absolute(from);
        let (scheme, rest) = uri.split_once("://").unwrap_or(("file", uri));
        let (owner, wanted) = match scheme {
            "http" | "https" => fuel_address(rest),
            "file" if Path::new(rest).is_absolute() => {
                let is_there = Path::new(rest).exists();
                return is_there
                    .then(|| rest.into())
                    .ok_or_else(|| SdfFault::Missing(format!("there is no {}", quoted(rest))));
            }
            _ => (None, PathBuf::from(rest.trim_start_matches('/'))),
        };
        let beside = from.parent().filter(|_| scheme == "file");
        let given = || chain(beside, self.given.iter().map(PathBuf::as_path));
        let mut candidates: Vec<_> = given().map(|folder| folder.join(&wanted)).collect();
        candidates.extend(self.in_fuel(owner.as_deref(), &wanted));
        candidates.extend(self.nearby.iter().map(|folder| folder.join(&wanted)));
        // A folder that is given or nearby may be the very model or package that is named.
        let first = wanted.iter().next();
        let named = chain(&self.given, &self.nearby).map(PathBuf::as_path);
        let named = named
            .chain(from.ancestors())
            .filter(|folder| folder.file_name() == first)
            .filter_map(Path::parent);
        candidates.extend(named.map(|parent| parent.join(&wanted)));
        let is_there = |path: &PathBuf| first.is_some() && path.exists();
        candidates.into_iter().find(is_there).ok_or_else(|| {
            let others = chain(&self.fuel_caches, &self.nearby).map(PathBuf::as_path);
            let folders = given().chain(others).map(Path::display).join(", ");
            // The end of an address names the thing, so it is not cut short.
            let uri = uri.escape_debug();
            SdfFault::Missing(format!("'{uri}' was not found in {folders}"))
        })
    }

    /// The cache holds `SERVER/OWNER/models/NAME/VERSION`, in lower case. The newest version comes first.
    fn in_fuel(&self, owner: Option<&str>, wanted: &Path) -> Vec<PathBuf> {
        let mut parts = wanted.iter();
        let name = parts.next().unwrap_or_default().to_string_lossy();
        let is_named = |folder: &Path, name: &str| {
            folder
                .file_name()
                .is_some_and(|own| decoded(&own.to_string_lossy()).eq_ignore_ascii_case(name))
        };
        let servers = self.fuel_caches.iter().flat_map(|cache| subfolders(cache));
        let owners = servers.flat_map(|server| subfolders(&server));
        let owners = owners.filter(|folder| owner.is_none_or(|owner| is_named(folder, owner)));
        let models = owners
            .flat_map(|owner| subfolders(&owner.join("models")))
            .filter(|model| is_named(model, &name));
        let mut versions: Vec<_> = models.flat_map(|model| subfolders(&model)).collect();
        versions.sort_by_key(|version| {
            version
                .file_name()
                .and_then(|name| name.to_str()?.parse::<u32>().ok())
        });
        versions
            .into_iter()
            .rev()
            .map(|version| version.join(parts.as_path()))
            .collect()
    }
}

fn decoded(text: &str) -> String {
    percent_encoding::percent_decode_str(text)
        .decode_utf8_lossy()
        .into_owned()
}

/// The owner, and `NAME/PATH`, of `SERVER/1.0/OWNER/models/NAME[/VERSION[/files/PATH]]`.
fn fuel_address(address: &str) -> (Option<String>, PathBuf) {
    let address = decoded(address);
    let Some((before, model)) = address.split_once("/models/") else {
        return (None, PathBuf::new());
    };
    let name = model.split('/').next().unwrap_or_default();
    let inside = model.split_once("/files/").map_or("", |(_, inside)| inside);
    (
        before.rsplit('/').next().map(str::to_owned),
        Path::new(name).join(inside),
    )
}

/// The SDF file of a model's folder: the newest version that its `model.config` offers.
pub fn model_file(found: &Path) -> Result<PathBuf, SdfFault> {
    let config = found.join("model.config");
    if !found.is_dir() {
        return Ok(found.to_owned());
    } else if !config.exists() {
        return Ok(found.join("model.sdf"));
    }
    let root = Element::parse(&file::read(&config, LARGEST_CONFIG)?);
    let root = root.map_err(|problem| FileError::new(&config, vec![problem]))?;
    let version = |offer: &&Element| -> Vec<u32> {
        let parts = offer.attribute("version").unwrap_or_default().split('.');
        parts.filter_map(|part| part.parse().ok()).collect()
    };
    let newest = root.all("sdf").max_by_key(version);
    Ok(found.join(newest.map_or("model.sdf", Element::text)))
}
