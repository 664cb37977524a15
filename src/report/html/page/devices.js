// Every device, and how near it is to its limits.

/** @import { Device } from "./data.js" */
/** @import { Column } from "./listing.js" */
import { address, addressOf } from "./address.js";
import { deviceNamed, devices, groupOf, matcher, reasonFor, report } from "./data.js";
import { fill, h, section } from "./dom.js";
import { menu, searchField } from "./fields.js";
import { totals } from "./headline.js";
import { LIMITS, nearestLimit } from "./limits.js";
import { compared, sortable } from "./listing.js";
import { counted, dotted, grouped, percent } from "./text.js";
import { badge, gauge, link } from "./widgets.js";

const DEVICES_A_PAGE = 25;

/** @returns {Column<Device>[]} */
function deviceColumns() {
  const limits = Object.entries(LIMITS).filter(([, of]) => devices.some(of));
  /** @param {Device} device */
  const drops = (device) => report.losses[device.dropped].length;
  return [
    {
      name: "Device",
      cell: (it) => [link(it), h("small", {}, dotted(it.name, it.screen, it.class))],
      order: (it) => it.id,
    },
    {
      name: "Drops",
      class: "number drops",
      cell: (it) => grouped(drops(it)),
      order: (it) => [drops(it)],
    },
    ...limits.map(([name, of]) => ({
      name,
      class: "limit",
      cell: (/** @type {Device} */ it) => gauge(of(it)),
      order: (/** @type {Device} */ it) => [of(it)?.share ?? 0, of(it)?.amount ?? -Infinity],
    })),
    {
      name: "Nearest",
      class: "number nearest",
      cell: nearness,
      order: (it) => [nearestLimit(it).share, it.bytes ?? 0],
    },
  ];
}

/** @param {Device} device */
function nearness(device) {
  const { name, share } = nearestLimit(device);
  if (device.status !== "ok" || share === 0) return badge(device.status);
  return [h("b", {}, percent(share, 1)), h("small", {}, name)];
}

export function devicesView() {
  const query = searchField("Search the devices", "Id, name, screen, class or status");
  const [classes, statuses] = [menuOf("class"), menuOf("status")];
  const count = h("p", { class: "also", role: "status" });
  const { among, words } = narrowed();
  const list = sortable(deviceColumns(), among, DEVICES_A_PAGE, "nearest");

  function update() {
    const [matches, ofClass, ofStatus] = [matcher(query.value), classes.value, statuses.value];
    const found = list.show(
      (it) =>
        (!ofClass || it.class === ofClass) && (!ofStatus || it.status === ofStatus) && matches(it),
    );
    const all = words && [` ${words}. `, h("a", { href: addressOf("devices") }, "Show all")];
    fill(count, `${grouped(found.length)} of ${counted(among.length, "device")}`, all);
  }

  update();
  const form = h(
    "div",
    { class: "search", role: "search", input: update },
    query,
    classes,
    statuses,
  );
  const lead = "Those nearest to a limit come first. A heading sorts by its column.";
  return [!words && totals(), section("devices", "Devices", lead, form, count, list.element)];
}

/** The devices to which the address narrows the list, and the words for that. */
function narrowed() {
  const [like, lost] = [address().get("like"), address().get("lost")];
  if (lost)
    return { among: devices.filter((it) => reasonFor(it, lost)), words: `that lost ${lost}` };
  if (!like) return { among: devices, words: null };
  const device = deviceNamed(like);
  const words = `with the ${device?.fault ? "fault" : "class and the drops"} of ${like}`;
  return { among: device ? groupOf(device) : [], words };
}

/**
 * A menu of the values that the devices have for `key`.
 * @param {"class" | "status"} key
 */
function menuOf(key) {
  const values = [...new Set(devices.map((it) => it[key]))].sort(compared);
  return menu(key, [
    ["", `Any ${key}`],
    ...values.map((it) => /** @type {[string, string]} */ ([it, it])),
  ]);
}
