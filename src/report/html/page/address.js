// The page's address, which names a view and holds all of its settings, as `#devices&q=nokia`.

/** @typedef {Record<string, string | string[] | null>} Settings */

export const address = () => new URLSearchParams(location.hash.slice(1));

/**
 * @param {string} view
 * @param {string} subject The device or the drop that it shows, if any.
 * @param {Settings} settings
 */
export const addressOf = (view, subject = "", settings = {}) =>
  changed(new URLSearchParams({ [view]: subject }), settings);

/**
 * Notes settings that the view already shows.
 * @param {Settings} settings
 */
export function amend(settings) {
  history.replaceState(
    null,
    "",
    changed(location.hash ? address() : new URLSearchParams("devices"), settings),
  );
}

/**
 * @param {URLSearchParams} parameters
 * @param {Settings} settings An empty one is taken out.
 */
function changed(parameters, settings) {
  for (const [name, values] of Object.entries(settings)) {
    parameters.delete(name);
    for (const value of [values].flat()) if (value) parameters.append(name, value);
  }
  return `#${parameters}`.replace(/=(?=&|$)/, "");
}
