// A short run through the studio in Firefox and WebKit. Playwright drives only its own builds of
// those, so this uses WebDriver. It needs geckodriver, WebKitWebDriver and a display such as xvfb-run's.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { test } from "node:test";

import { Builder, By, Key, until } from "selenium-webdriver";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";

import { STUDIO } from "./browser.js";

const MS_PATIENCE = 120_000;
const BROWSERS = {
  Firefox: ["geckodriver", "firefox"],
  WebKit: ["WebKitWebDriver", "MiniBrowser"],
};

async function tour(driver) {
  const find = (path) => driver.wait(until.elementLocated(By.xpath(path)), MS_PATIENCE);
  const sees = (text) => find(`//main//*[text()[contains(., "${text}")]]`);
  const press = async (name) => {
    const button = await find(`//button[not(@disabled)][.="${name}" or @aria-label="${name}"]`);
    await driver.executeScript("arguments[0].scrollIntoView({ block: 'center' })", button);
    await button.click();
  };
  await driver.manage().window().setRect({ width: 1280, height: 900 });
  await driver.get(STUDIO);
  await press("Euler 84 with 2d4");
  await sees("JAIL (10) at 7.02%");

  await press("Games");
  await press("Blank race");
  await sees("My race");
  await (await find('//input[@id=//label[.="Name"]/@for]')).sendKeys(" here", Key.ENTER);
  await sees("Start here");
  await driver.navigate().refresh();
  await sees("Start here");
  await press("Step 3: Balance");
  await sees("Wins by seat");

  await press("Try it yourself");
  await press("Start the game");
  const question = () => find('//section[@aria-busy="false"]/h2');
  while (!(await (await question()).getText()).includes("wins")) {
    await press("Roll");
    await find('//*[contains(@class, "moving")]');
    assert.ok((await driver.findElements(By.css(".die circle"))).length > 0);
  }
  await sees("Each player's chance to win");
  await press("Next: print it");
  const page = await find('//img[@alt="Page 1"]');
  await driver.wait(async () => (await page.getProperty("naturalHeight")) > 0, MS_PATIENCE);
}

for (const [name, [program, browserName]] of Object.entries(BROWSERS)) {
  test(`a game is designed, balanced, played and printed in ${name}`, async (context) => {
    const port = await findFreePort();
    const server = spawn(program, [`--port=${port}`], { stdio: "ignore" });
    context.after(() => server.kill());
    const address = `http://127.0.0.1:${port}`;
    await waitForServer(address, 10_000);
    const driver = await new Builder()
      .usingServer(address)
      .withCapabilities({ browserName })
      .build();
    await tour(driver).finally(() => driver.quit());
  });
}
