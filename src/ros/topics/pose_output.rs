//! Publishes where the robot is: as a pose, with its covariance, and as the transform from `map` to `odom`.

use crate::{
    localization::RelativeTo,
    navigator::Navigator,
    ros::{
        convert,
        process::{Fallible, sent},
    },
    runtime::Clock,
    vehicle::VelocityFrame,
};
use r2r::{
    Publisher, QosProfile,
    builtin_interfaces::msg::Time,
    geometry_msgs::msg::{
        PoseStamped, PoseWithCovariance, PoseWithCovarianceStamped, Transform, TransformStamped,
    },
    tf2_msgs::msg::TFMessage,
};

/// The transform is dated this many seconds ahead, as AMCL's is, so that it can be used until the next comes.
const VALID_FOR: i32 = 1;
/// Its stamp ends in these nanoseconds, of this many. The node hears its own `/tf` and that of other
/// robots like it, whose frames may have the same names, and must not take those for a localizer to yield to.
const SIGNATURE: u32 = 46_837;
const SIGNATURE_RANGE: u32 = 100_000;
/// Where x, y, z and yaw are among the six numbers of a ROS pose.
const POSE_AXES: [usize; 4] = [0, 1, 2, 5];

pub fn is_from_hover_nav(transform: &TransformStamped) -> bool {
    transform.header.stamp.nanosec % SIGNATURE_RANGE == SIGNATURE
}

pub struct PoseOutput {
    pose: Publisher<PoseStamped>,
    with_covariance: Publisher<PoseWithCovarianceStamped>,
    transform: Publisher<TFMessage>,
}

impl PoseOutput {
    pub fn new(ros: &mut r2r::Node) -> Fallible<PoseOutput> {
        Ok(PoseOutput {
            pose: ros.create_publisher("~/pose", QosProfile::default())?,
            with_covariance: ros
                .create_publisher("~/pose_with_covariance", QosProfile::default())?,
            transform: ros.create_publisher("/tf", QosProfile::default())?,
        })
    }

    /// Nothing is sent while the pose is unknown.
    pub fn publish(&self, navigator: &Navigator, clock: &Clock) {
        let Ok(pose) = navigator.full_pose().map(convert::pose_message) else {
            return;
        };
        let localizer = navigator.localizer();
        let mut header = convert::header(clock, localizer.frames().map());
        sent(self.pose.publish(&PoseStamped {
            header: header.clone(),
            pose: pose.clone(),
        }));
        let mut covariance = vec![0.0; 36];
        let of_pose = localizer.covariance(RelativeTo::World);
        for (values, row) in of_pose.row_iter().zip(POSE_AXES) {
            for (&value, column) in values.iter().zip(POSE_AXES) {
                covariance[6 * row + column] = value;
            }
        }
        sent(self.with_covariance.publish(&PoseWithCovarianceStamped {
            header: header.clone(),
            pose: PoseWithCovariance { pose, covariance },
        }));
        if navigator.owns_transform() {
            header.stamp = Time {
                sec: header.stamp.sec.saturating_add(VALID_FOR),
                nanosec: header.stamp.nanosec / SIGNATURE_RANGE * SIGNATURE_RANGE + SIGNATURE,
            };
            let map_from_odom = localizer.map_from_odom();
            let transform = TransformStamped {
                header,
                child_frame_id: localizer.frames().name(VelocityFrame::World).to_owned(),
                transform: Transform {
                    translation: convert::vector_message(map_from_odom.translation.vector),
                    rotation: convert::pose_message(map_from_odom).orientation,
                },
            };
            sent(self.transform.publish(&TFMessage {
                transforms: vec![transform],
            }));
        }
    }
}
