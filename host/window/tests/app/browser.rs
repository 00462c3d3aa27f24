//! Real Chromium, driven by WebDriver, on the page as `cargo xtask web` builds it.

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};
use std::{fs, thread};
use tempfile::TempDir;
use testbed::{cargo, root, run, setup};
use tiny_http::{Header, Response, Server};

const PATIENCE: Duration = Duration::from_secs(120);
/// WebDriver's names for keys.
pub const CONTROL: char = '\u{E009}';
pub const ENTER: char = '\u{E007}';

pub struct Browser {
    driver: Child,
    /// The address of the WebDriver session.
    session: String,
    page: String,
    /// Holds the profile and the downloads.
    pub folder: TempDir,
    /// Each request that the page's server has had.
    pub requests: Arc<Mutex<Vec<String>>>,
}

/// The folder with the page in it.
pub fn built_page() -> &'static Path {
    static BUILT: OnceLock<PathBuf> = OnceLock::new();
    BUILT.get_or_init(|| {
        let folder = root().join("target/web");
        run(cargo().args(["xtask", "web"]).arg(&folder)).expect("the page builds");
        folder
    })
}

/// Serves the page for as long as the tests run, and returns its address.
fn serve(requests: Arc<Mutex<Vec<String>>>) -> Result<String> {
    let folder = built_page();
    let server = Server::http("127.0.0.1:0").map_err(anyhow::Error::msg)?;
    let address = format!("http://{}/index.html", server.server_addr());
    thread::spawn(move || {
        for request in server.incoming_requests() {
            requests.lock().unwrap().push(format!("{} {}", request.method(), request.url()));
            let file = folder.join(Path::new(request.url()).file_name().unwrap_or_default());
            let kind = match file.extension().and_then(|suffix| suffix.to_str()) {
                Some("js") => "text/javascript",
                Some("wasm") => "application/wasm",
                _ => "text/html",
            };
            let response = Response::from_data(fs::read(file).unwrap_or_default());
            let _ = request
                .respond(response.with_header(Header::from_bytes("Content-Type", kind).unwrap()));
        }
    });
    Ok(address)
}

fn post(address: &str, body: &Value) -> Result<Value> {
    let response = minreq::post(address).with_body(body.to_string()).send()?;
    let mut reply: Value = serde_json::from_slice(response.as_bytes())?;
    ensure!(response.status_code == 200, "{address}: {}", reply["value"]["message"]);
    Ok(reply["value"].take())
}

impl Browser {
    pub fn start() -> Result<Self> {
        setup::system_program("chromium", "chromium")?;
        setup::system_program("chromedriver", "chromium-driver")?;
        let requests = Arc::default();
        let page = serve(Arc::clone(&requests))?;
        let folder = tempfile::tempdir()?;
        let mut driver = Command::new("chromedriver");
        driver.arg("--port=0").envs(["HOME", "TMPDIR"].map(|name| (name, folder.path())));
        let driver = driver.stdout(Stdio::piped()).spawn()?;
        let mut browser = Self { driver, session: String::new(), page, folder, requests };
        let output = BufReader::new(browser.driver.stdout.as_mut().context("it has no output")?);
        let port = output.lines().map_while(Result::ok).find_map(|line| {
            line.split_once("successfully on port ")?.1.trim_end_matches('.').parse::<u16>().ok()
        });
        let address =
            format!("http://127.0.0.1:{}/session", port.context("chromedriver did not start")?);
        let options = json!({
            "args": [
                "--headless", "--no-sandbox", "--window-size=1100,800", "--enable-unsafe-swiftshader",
                // It reaches nothing but the page's server.
                "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
            ],
            "prefs": {
                "download.default_directory": browser.folder.path().join("downloads"),
                "profile.default_content_setting_values.automatic_downloads": 1,
            },
        });
        let session = post(
            &address,
            &json!({"capabilities": {"alwaysMatch": {"goog:chromeOptions": options}}}),
        )?;
        browser.session =
            format!("{address}/{}", session["sessionId"].as_str().context("no session")?);
        browser.open_page()?;
        Ok(browser)
    }

    pub fn call(&self, command: &str, body: Value) -> Result<Value> {
        post(&format!("{}/{command}", self.session), &body)
    }

    pub fn script(&self, script: &str) -> Result<Value> {
        self.call("execute/sync", json!({"script": script, "args": []}))
    }

    pub fn open_page(&self) -> Result<()> {
        self.call("url", json!({"url": self.page}))?;
        self.wait("the page", || {
            Ok(self.script("return !document.getElementById('notice')")? == true)
        })?;
        self.draw()
    }

    /// Opens the page in a new tab, and returns its handle.
    pub fn open_tab(&self) -> Result<Value> {
        let tab = self.call("window/new", json!({"type": "tab"}))?["handle"].take();
        self.switch_to(&tab)?;
        self.open_page()?;
        Ok(tab)
    }

    pub fn switch_to(&self, tab: &Value) -> Result<()> {
        self.call("window", json!({"handle": tab}))?;
        self.draw()
    }

    /// Waits for longer than the page does before it stores a change.
    pub fn let_it_store(&self) -> Result<()> {
        thread::sleep(Duration::from_secs(1));
        self.draw()
    }

    fn wait(&self, what: &str, mut is_done: impl FnMut() -> Result<bool>) -> Result<()> {
        let start = Instant::now();
        while !is_done()? {
            if start.elapsed() > PATIENCE {
                bail!(
                    "gave up waiting for {what}: {}",
                    self.script("return document.body.textContent")?
                );
            }
            thread::sleep(Duration::from_millis(20));
        }
        Ok(())
    }

    /// Waits until the page tells a screen reader `text`, and forgets all that it has told.
    pub fn hears(&self, text: &str) -> Result<()> {
        let log = "document.getElementById('status')";
        let told = || self.script(&format!("return {log}.textContent"));
        self.wait(text, || Ok(told()?.as_str().is_some_and(|told| told.contains(text))))?;
        self.script(&format!("{log}.replaceChildren()"))?;
        self.draw()
    }

    /// Lets a few frames be drawn.
    fn draw(&self) -> Result<()> {
        let script = "let left = 5; const next = () => left-- ? requestAnimationFrame(next) : arguments[0](); next();";
        self.call("execute/async", json!({"script": script, "args": []})).map(drop)
    }

    /// Holds `keys` down together.
    pub fn press(&self, keys: &[char]) -> Result<()> {
        let downs = keys.iter().map(|key| json!({"type": "keyDown", "value": key}));
        let ups = keys.iter().rev().map(|key| json!({"type": "keyUp", "value": key}));
        let actions = Vec::from_iter(downs.chain(ups));
        self.call(
            "actions",
            json!({"actions": [{"type": "key", "id": "keys", "actions": actions}]}),
        )?;
        self.draw()
    }

    pub fn types(&self, text: &str) -> Result<()> {
        let is_ready = || Ok(self.script("return document.activeElement.tagName")? == "INPUT");
        self.wait("a field to have the focus", is_ready)?;
        self.call(
            "goog/cdp/execute",
            json!({"cmd": "Input.insertText", "params": {"text": text}}),
        )?;
        self.draw()
    }

    /// Drags files and folders onto the page.
    pub fn drops(&self, paths: &[&Path]) -> Result<()> {
        for sort in ["dragEnter", "dragOver", "drop"] {
            let data = json!({"items": [], "files": paths, "dragOperationsMask": 1});
            let params = json!({"type": sort, "x": 500, "y": 400, "data": data});
            self.call(
                "goog/cdp/execute",
                json!({"cmd": "Input.dispatchDragEvent", "params": params}),
            )?;
        }
        Ok(())
    }

    /// Waits for the download called `name`, and takes it away.
    pub fn downloaded(&self, name: &str) -> Result<Vec<u8>> {
        let file = self.folder.path().join("downloads").join(name);
        self.wait(name, || Ok(fs::metadata(&file).is_ok_and(|file| file.len() > 0)))?;
        let bytes = fs::read(&file)?;
        fs::remove_file(file)?;
        Ok(bytes)
    }

    pub fn download_menu(&self) -> Result<Vec<u8>> {
        self.press(&[CONTROL, 's'])?;
        self.press(&[ENTER])?;
        self.downloaded("CHEATS.ELF")
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        let _ = minreq::delete(&self.session).send();
        let _ = self.driver.kill();
        let _ = self.driver.wait();
    }
}
