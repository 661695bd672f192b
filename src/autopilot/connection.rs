//! The socket or the serial port: bytes in and out. One that breaks is opened again.

use crate::runtime::spawn;
use std::{
    io::{self, ErrorKind, Read, Write},
    net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpStream, ToSocketAddrs, UdpSocket},
    str::FromStr,
    sync::{
        Arc, Mutex, PoisonError,
        mpsc::{Receiver, SyncSender, sync_channel},
    },
    thread::sleep,
    time::Duration,
};

/// A stream that is silent or blocked for this long is taken to be broken, and is tried again after this long.
const PATIENCE: Duration = Duration::from_secs(3);
const RETRY_PERIOD: Duration = Duration::from_millis(500);
/// The largest datagram, in bytes.
const LARGEST_CHUNK: usize = 65_536;
/// Beyond this many, chunks wait in the system's own buffer.
const MOST_CHUNKS: usize = 4096;

#[derive(Clone, Debug, PartialEq, strum::Display)]
pub enum Connection {
    #[strum(to_string = "udpin:{0}")]
    UdpIn(SocketAddr),
    #[strum(to_string = "udpout:{0}")]
    UdpOut(SocketAddr),
    #[strum(to_string = "tcpout:{0}")]
    TcpOut(SocketAddr),
    #[strum(to_string = "serial:{device}:{baud}")]
    Serial { device: String, baud: u32 },
}

/// Who sent something. Only `udpin` has several, and there each has an address.
pub type Peer = Option<SocketAddr>;

/// Bytes that came together. They need not be whole packets.
pub type Chunk = (Peer, Vec<u8>);

#[derive(Clone)]
pub enum Outlet {
    Listening(Arc<UdpSocket>),
    /// None while it is broken.
    Stream(Arc<Mutex<Option<Box<dyn Write + Send>>>>),
}

type Ends = (Box<dyn Read + Send>, Box<dyn Write + Send>);

/// A UDP socket that hears one address alone.
struct Datagrams(UdpSocket);

impl FromStr for Connection {
    type Err = String;

    fn from_str(text: &str) -> Result<Connection, String> {
        let usage = || {
            "write udpin:HOST:PORT, udpout:HOST:PORT, tcpout:HOST:PORT or serial:DEVICE:BAUD"
                .to_owned()
        };
        let (kind, rest) = text.trim().split_once(':').ok_or_else(usage)?;
        let address = || {
            let all = rest.to_socket_addrs();
            let all = all.map_err(|error| format!("{rest} is no HOST:PORT: {error}"))?;
            // Autopilots listen on IPv4, where a name such as localhost has both.
            all.min_by_key(SocketAddr::is_ipv6).ok_or_else(usage)
        };
        match kind {
            "udpin" => address().map(Connection::UdpIn),
            "udpout" => address().map(Connection::UdpOut),
            "tcpout" => address().map(Connection::TcpOut),
            "serial" => {
                let (device, baud) = rest.rsplit_once(':').ok_or_else(usage)?;
                let baud = baud.parse().ok().filter(|&baud| baud > 0);
                Ok(Connection::Serial {
                    device: device.to_owned(),
                    baud: baud.ok_or("the baud rate must be a whole number, such as 921600")?,
                })
            }
            _ => Err(usage()),
        }
    }
}

impl Connection {
    pub fn baud(&self) -> Option<u32> {
        match *self {
            Connection::Serial { baud, .. } => Some(baud),
            _ => None,
        }
    }

    /// Starts a thread that reads it.
    pub fn open(&self) -> io::Result<(Receiver<Chunk>, Outlet)> {
        let (incoming, chunks) = sync_channel(MOST_CHUNKS);
        if let Connection::UdpIn(address) = self {
            let socket = Arc::new(UdpSocket::bind(address)?);
            let outlet = Outlet::Listening(socket.clone());
            spawn("listening", move || listen(&socket, &incoming))?;
            return Ok((chunks, outlet));
        }
        let mut ends = Some(self.connect()?);
        let writer = Arc::new(Mutex::new(None));
        let outlet = Outlet::Stream(writer.clone());
        let connection = self.clone();
        spawn("listening", move || {
            let set_writer = |new| *writer.lock().unwrap_or_else(PoisonError::into_inner) = new;
            loop {
                if let Some((reader, new)) = ends.take() {
                    set_writer(Some(new));
                    read_until_broken(reader, &incoming);
                    set_writer(None);
                }
                sleep(RETRY_PERIOD);
                ends = connection.connect().ok();
            }
        })?;
        Ok((chunks, outlet))
    }

    fn connect(&self) -> io::Result<Ends> {
        match self {
            Connection::UdpIn(address) | Connection::UdpOut(address) => {
                let any: SocketAddr = match address {
                    SocketAddr::V4(_) => (Ipv4Addr::UNSPECIFIED, 0).into(),
                    SocketAddr::V6(_) => (Ipv6Addr::UNSPECIFIED, 0).into(),
                };
                let socket = UdpSocket::bind(any)?;
                socket.connect(address)?;
                let reader = Datagrams(socket.try_clone()?);
                Ok((Box::new(reader), Box::new(Datagrams(socket))))
            }
            Connection::TcpOut(address) => {
                let stream = TcpStream::connect_timeout(address, PATIENCE)?;
                stream.set_nodelay(true)?;
                stream.set_read_timeout(Some(PATIENCE))?;
                stream.set_write_timeout(Some(PATIENCE))?;
                Ok((Box::new(stream.try_clone()?), Box::new(stream)))
            }
            Connection::Serial { device, baud } => {
                let port = serialport::new(device, *baud).timeout(PATIENCE).open()?;
                Ok((Box::new(port.try_clone()?), Box::new(port)))
            }
        }
    }
}

fn listen(socket: &UdpSocket, incoming: &SyncSender<Chunk>) {
    let mut buffer = vec![0; LARGEST_CHUNK];
    loop {
        if let Ok((length, peer)) = socket.recv_from(&mut buffer)
            && incoming
                .send((Some(peer), buffer[..length].to_vec()))
                .is_err()
        {
            return;
        }
    }
}

fn read_until_broken(mut reader: impl Read, incoming: &SyncSender<Chunk>) {
    let mut buffer = vec![0; LARGEST_CHUNK];
    loop {
        match reader.read(&mut buffer) {
            // The first is how UDP says that nobody listens yet.
            Err(error)
                if matches!(
                    error.kind(),
                    ErrorKind::ConnectionRefused | ErrorKind::Interrupted
                ) => {}
            Ok(0) | Err(_) => return,
            Ok(length) => _ = incoming.send((None, buffer[..length].to_vec())),
        }
    }
}

impl Outlet {
    /// A packet that cannot be sent is dropped, as on a radio.
    pub fn send(&self, peer: Peer, packet: &[u8]) {
        match (self, peer) {
            (Outlet::Listening(socket), Some(peer)) => _ = socket.send_to(packet, peer),
            (Outlet::Listening(_), None) => {}
            (Outlet::Stream(writer), _) => {
                if let Some(writer) = &mut *writer.lock().unwrap_or_else(PoisonError::into_inner) {
                    let _ = writer.write_all(packet);
                }
            }
        }
    }
}

impl Read for Datagrams {
    /// An empty datagram is passed over, since a length of 0 would mean the end of the stream.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let length = self.0.recv(buffer)?;
            if length > 0 {
                return Ok(length);
            }
        }
    }
}

impl Write for Datagrams {
    fn write(&mut self, packet: &[u8]) -> io::Result<usize> {
        self.0.send(packet)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_empty_datagram_does_not_end_the_stream() {
        let autopilot = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        let connection = Connection::UdpOut(autopilot.local_addr().unwrap());
        let (mut reader, mut writer) = connection.connect().unwrap();
        writer.write_all(b"hello").unwrap();
        let mut buffer = [0; 8];
        let (_, peer) = autopilot.recv_from(&mut buffer).unwrap();
        autopilot.send_to(b"", peer).unwrap();
        autopilot.send_to(b"packet", peer).unwrap();
        let length = reader.read(&mut buffer).unwrap();
        assert_eq!(&buffer[..length], b"packet");
    }
}
