// Asks the tool. Every address is relative, and so holds this run's secret.

/** The tool refused, or could not be reached. */
export class Problem extends Error {
  /**
   * @param {{problem: string, missing?: string[], text?: string}} details
   * @param {number} status
   */
  constructor(details, status) {
    super(details.problem);
    this.details = details;
    this.status = status;
  }
}

/**
 * @param {string} route
 * @param {object} [query]
 * @param {object} [body] With one, it is a POST.
 */
export async function request(route, query, body) {
  const address = query ? `${route}?${encodeURIComponent(JSON.stringify(query))}` : route;
  const response = await fetch(
    address,
    body && { method: "POST", body: JSON.stringify(body) },
  ).catch(() => {
    throw new Problem({ problem: "dropfit does not answer. It may have been stopped." }, 0);
  });
  if (!response.ok) throw new Problem(await response.json(), response.status);
  return response;
}

/** @type {(...values: Parameters<typeof request>) => Promise<any>} */
export const ask = async (...values) => (await request(...values)).json();
