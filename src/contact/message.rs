//! What a touch sensor sends.

/// What a touch sensor reports.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Contact {
    /// The points that are touched, in metres in the body's frame. With none, nothing is touched.
    BodyPoints(Vec<[f64; 3]>),
    /// One contact, as a simulator gives it, in the frame that the parameter `contact_frame` names.
    WorldPoints {
        /// Where the robot is touched. It may be empty.
        points: Vec<[f64; 3]>,
        /// The surface's normals, of either sign. They are used when there are no points.
        normals: Vec<[f64; 3]>,
    },
    /// Whether a plain switch is pressed.
    Bump(bool),
    /// The outside force on the robot, less gravity, in newtons in the body's frame.
    Force([f64; 3]),
    /// Whether each switch is pressed, in the order of the parameter `switches`.
    Switches(Vec<bool>),
    /// Every sample of an IMU since the last message, each as `[t, ax, ay, az, gx, gy, gz]` in the body's frame.
    ///
    /// The time is on the odometry's clock. The acceleration is the specific force, so z is +9.8 m/s² at rest.
    Imu(Vec<[f64; 7]>),
}

/// The frame of [`Contact::WorldPoints`].
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr, strum::VariantNames,
)]
#[strum(serialize_all = "snake_case")]
pub enum ContactFrame {
    Odom,
    Map,
}
