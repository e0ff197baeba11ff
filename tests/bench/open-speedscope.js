// Usage: node open-speedscope.js CHROMIUM SPEEDSCOPE FILE SECONDS
//
// Opens FILE in the page of the speedscope package, offline, and prints what that cost as JSON, or
// null if it is not drawn within SECONDS. playwright-core must be installed beside speedscope.

const fs = require('fs');
const path = require('path');
const { pathToFileURL } = require('url');

const [executablePath, speedscope, file, limit] = process.argv.slice(2);
const packageDir = path.resolve(fs.realpathSync(speedscope), '../..');

const BROWSER_ARGUMENTS = [
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
  '--disable-background-networking',
  '--disable-quic',
  '--no-proxy-server',
  '--host-resolver-rules=MAP * ~NOTFOUND',
];

async function secondsToDraw(page) {
  const start = performance.now();
  await page.setInputFiles('input[type=file]', file);
  await page.getByText('Left Heavy').waitFor(); // the toolbar comes with the graph
  // The second callback comes once the frame of the first has been drawn.
  await page.evaluate(() => new Promise(done => {
    requestAnimationFrame(() => requestAnimationFrame(done));
  }));
  return (performance.now() - start) / 1000;
}

async function peakMegabytes(browser) {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  const peaks = processInfo.map(({ id }) =>
    fs.readFileSync(`/proc/${id}/status`, 'utf8').match(/^VmHWM:\s*(\d+)/m)?.[1] ?? 0);
  return Math.max(...peaks) * 1024 / 1e6;
}

async function measure(browser) {
  const page = await browser.newPage({ viewport: { width: 1920, height: 1080 }, offline: true });
  page.setDefaultTimeout(0);
  await page.goto(pathToFileURL(path.join(packageDir, 'dist/release/index.html')).href);

  const seconds = await new Promise((resolve, reject) => {
    page.on('dialog', dialog => reject(new Error(dialog.message())));
    setTimeout(resolve, limit * 1000, null).unref();
    secondsToDraw(page).then(resolve, reject);
  });
  return seconds === null ? null : { seconds, megabytes: await peakMegabytes(browser) };
}

async function main() {
  const { chromium } = require(require.resolve('playwright-core', { paths: [packageDir] }));
  const browser = await chromium.launch({ executablePath, args: BROWSER_ARGUMENTS });
  try {
    console.log(JSON.stringify(await measure(browser)));
  } finally {
    await browser.close();
  }
}

main().catch(error => {
  console.error(error.message.split('\n')[0]);
  process.exitCode = 1;
});
