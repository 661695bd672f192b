//! A vehicle in a box that is flown through `hover-nav drive`, one line at a time.
#![allow(dead_code)]

use nalgebra::{Rotation3, Vector3};
use serde_json::{Value, json};
use std::{
    io::{BufRead, BufReader, Write},
    process::{Child, ChildStdout, Command, Stdio},
};

pub const PERIOD: f64 = 0.05;
const RADIUS: f64 = 0.25;

pub struct Driver {
    program: Child,
    answers: BufReader<ChildStdout>,
    pub time: f64,
    pub position: Vector3<f64>,
    pub yaw: f64,
    /// The box's far corner. Its near one is the origin.
    pub room: Vector3<f64>,
    velocity: Vector3<f64>,
    /// What it is touching, in its own frame.
    pub contacts: Vec<[f64; 3]>,
    /// Every line sent, and every line received.
    pub sent: Vec<u8>,
    pub received: String,
}

impl Driver {
    pub fn start(arguments: &str) -> Driver {
        let mut program = drive(arguments).spawn().unwrap();
        Driver {
            answers: BufReader::new(program.stdout.take().unwrap()),
            program,
            time: 0.0,
            position: Vector3::new(2.5, 2.5, 1.2),
            yaw: 0.0,
            room: Vector3::new(16.0, 5.0, 7.0),
            velocity: Vector3::zeros(),
            contacts: Vec::new(),
            sent: Vec::new(),
            received: String::new(),
        }
    }

    /// Sends these bytes as a line, and does not move.
    pub fn exchange(&mut self, line: impl AsRef<[u8]>) -> Value {
        let line = [line.as_ref(), b"\n"].concat();
        self.program
            .stdin
            .as_mut()
            .unwrap()
            .write_all(&line)
            .unwrap();
        self.sent.extend(line);
        let start = self.received.len();
        self.answers.read_line(&mut self.received).unwrap();
        serde_json::from_str(&self.received[start..]).unwrap()
    }

    /// What the vehicle measures now, with `more` fields over it.
    pub fn line(&self, more: Value) -> String {
        let (sin, cos) = (self.yaw / 2.0).sin_cos();
        let mut line = json!({
            "t": self.time,
            "position": self.position.as_slice(),
            "orientation": [0.0, 0.0, sin, cos],
            "velocity": (self.rotation().inverse() * self.velocity).as_slice(),
            "contacts": self.contacts,
        });
        line.as_object_mut()
            .unwrap()
            .extend(more.as_object().unwrap().clone());
        line.to_string()
    }

    pub fn tick(&mut self, more: Value) -> Value {
        let answer = self.exchange(self.line(more));
        let command = Vector3::from_fn(|axis, _| answer["velocity"][axis].as_f64().unwrap());
        let wanted = self.position + self.rotation() * command * PERIOD;
        let reached = wanted
            .sup(&Vector3::repeat(RADIUS))
            .inf(&self.room.add_scalar(-RADIUS));
        self.velocity = (reached - self.position) / PERIOD;
        self.position = reached;
        self.yaw += answer["yaw_rate"].as_f64().unwrap() * PERIOD;
        self.time += PERIOD;
        let blocked = (0..3).filter(|&axis| wanted[axis] != reached[axis]);
        let point = |axis: usize| Vector3::ith(axis, RADIUS.copysign(wanted[axis] - reached[axis]));
        self.contacts = blocked
            .map(|axis| (self.rotation().inverse() * point(axis)).into())
            .collect();
        answer
    }

    /// By SIGKILL.
    pub fn kill(mut self) {
        self.program.kill().unwrap();
    }

    /// Whether any thread of the program but its first is running.
    pub fn is_working(&self) -> bool {
        let threads = std::fs::read_dir(format!("/proc/{}/task", self.program.id())).unwrap();
        threads.skip(1).any(|thread| {
            let state = std::fs::read_to_string(thread.unwrap().path().join("stat"));
            state.is_ok_and(|state| state.contains(") R "))
        })
    }

    /// The first answer that `is_awaited` accepts.
    pub fn until(&mut self, is_awaited: impl Fn(&Value) -> bool) -> Value {
        let mut answers = (0..100_000).map(|_| self.tick(json!({})));
        answers.find(is_awaited).expect("it never came")
    }

    pub fn ending(&mut self) -> Value {
        self.until(|answer| answer.get("ended").is_some())["ended"].clone()
    }

    fn rotation(&self) -> Rotation3<f64> {
        Rotation3::from_euler_angles(0.0, 0.0, self.yaw)
    }
}

impl Drop for Driver {
    fn drop(&mut self) {
        drop(self.program.stdin.take());
        let _ = self.program.wait();
    }
}

pub fn drive(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hover-nav"));
    command.arg("drive").args(arguments.split_whitespace());
    command.stdin(Stdio::piped()).stdout(Stdio::piped());
    command
}
