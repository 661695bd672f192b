//! Thin shells, made by joining rings.
#![allow(dead_code)]

use crate::buildings::Spot;
use nalgebra::{Isometry3, Point3, Vector3};
use std::f64::consts::{PI, TAU};

/// It grows along its own x. Each ring is a regular polygon.
pub struct Tube {
    sides: usize,
    /// Of the newest ring.
    pub pose: Isometry3<f64>,
    rings: Vec<Vec<Point3<f64>>>,
}

impl Tube {
    pub fn new(sides: usize) -> Tube {
        Tube {
            sides,
            pose: Isometry3::identity(),
            rings: Vec::new(),
        }
    }

    /// Moves on by `step`, and adds a ring that holds a circle of `radius`.
    pub fn ring(&mut self, step: Spot, radius: f64) -> &mut Tube {
        self.pose *= Isometry3::from(Vector3::from(step));
        let reach = radius / (PI / self.sides as f64).cos();
        let corner = |index: usize| {
            let (sin, cos) = (TAU * (index as f64 + 0.5) / self.sides as f64).sin_cos();
            self.pose * Point3::new(0.0, reach * cos, reach * sin)
        };
        self.rings.push((0..self.sides).map(corner).collect());
        self
    }

    /// Bends to the left by `angle`, along an arc of `arc_radius`.
    pub fn bend(&mut self, angle: f64, arc_radius: f64, radius: f64) -> &mut Tube {
        let centre = Point3::new(0.0, arc_radius, 0.0);
        for _ in 0..16 {
            let turn = nalgebra::UnitQuaternion::from_euler_angles(0.0, 0.0, angle / 16.0);
            self.pose *= Isometry3::rotation_wrt_point(turn, centre);
            self.ring([0.0; 3], radius);
        }
        self
    }

    pub fn here(&self) -> Spot {
        self.pose.translation.vector.into()
    }

    pub fn triangles(&self, pose: &Isometry3<f64>) -> Vec<[Spot; 3]> {
        let mut triangles = Vec::new();
        for pair in self.rings.windows(2) {
            for side in 0..self.sides {
                let [a, b] = [side, (side + 1) % self.sides].map(|corner| pair[0][corner]);
                let [c, d] = [side, (side + 1) % self.sides].map(|corner| pair[1][corner]);
                triangles.extend([[a, b, d], [a, d, c]]);
            }
        }
        triangles.retain(|[a, b, c]| (b - a).cross(&(c - a)).norm() > 1e-9);
        let placed = |corners: [Point3<f64>; 3]| corners.map(|corner| (pose * corner).into());
        triangles.into_iter().map(placed).collect()
    }
}

pub fn obj(triangles: &[[Spot; 3]]) -> String {
    let face = |corners: &[Spot; 3]| {
        corners.map(|[x, y, z]| format!("v {x} {y} {z}\n")).concat() + "f -3 -2 -1\n"
    };
    triangles.iter().map(face).collect()
}
