//! Servers that a client must not take at their word.

use rustls::crypto::ring::sign::any_eddsa_type;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivatePkcs8KeyDer};
use rustls::sign::{CertifiedKey, SingleCertAndKey};
use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::Arc;
use std::thread;

/// A server that breaks the protocol: it reads each request's head, and hands it to `serve`.
pub fn serve(serve: impl Fn(&str, &mut dyn Write) + Send + 'static) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    let head = |stream: &TcpStream| {
        BufReader::new(stream)
            .lines()
            .map_while(Result::ok)
            .take_while(|line| !line.is_empty())
            .collect::<String>()
    };
    thread::spawn(move || {
        listener.incoming().flatten().for_each(|mut stream| serve(&head(&stream), &mut stream))
    });
    address
}

/// For 127.0.0.1, signed by itself.
const CERTIFICATE: &str = "\
-----BEGIN CERTIFICATE-----
MIIBTDCB/6ADAgECAhReGA7tag4ShL8bB3G9Ku7mMmsaHTAFBgMrZXAwFDESMBAG
A1UEAwwJMTI3LjAuMC4xMCAXDTI2MTIyNTA5NTIxM1oYDzIxMjYxMjAxMDk1MjEz
WjAUMRIwEAYDVQQDDAkxMjcuMC4wLjEwKjAFBgMrZXADIQCxXoLvPtG9cxy49Iig
Ev9iLPY3j0/RY0Q5H943mNX6ZKNhMF8wHQYDVR0OBBYEFD/afBvHLASKv4XUlE7D
i5/8mTZgMB8GA1UdIwQYMBaAFD/afBvHLASKv4XUlE7Di5/8mTZgMAwGA1UdEwEB
/wQCMAAwDwYDVR0RBAgwBocEfwAAATAFBgMrZXADQQC5XsWuCtVFe62OfY1pO6fX
HueV7iumk08dAT9x+KRNWl18L0cVDitC682OSEKZKjpIqI4kDuUwmf8m9qmCxLAB
-----END CERTIFICATE-----
";

/// An HTTPS server whose certificate nobody vouches for. A client gives up before it looks at the
/// key, so any will do.
pub fn untrusted() -> String {
    let key = ring::signature::Ed25519KeyPair::generate_pkcs8(&ring::rand::SystemRandom::new());
    let key = any_eddsa_type(&PrivatePkcs8KeyDer::from(key.unwrap().as_ref())).unwrap();
    let chain = vec![CertificateDer::from_pem_slice(CERTIFICATE.as_bytes()).unwrap()];
    let resolver = Arc::new(SingleCertAndKey::from(CertifiedKey::new(chain, key)));
    #[allow(deprecated, reason = "the tool itself uses ring")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let config = rustls::ServerConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_no_client_auth()
        .with_cert_resolver(resolver);
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("https://{}", listener.local_addr().unwrap());
    thread::spawn(move || {
        let mut connection = rustls::ServerConnection::new(Arc::new(config)).unwrap();
        let _ = connection.complete_io(&mut listener.accept().unwrap().0);
    });
    address
}
