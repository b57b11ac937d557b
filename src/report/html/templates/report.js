// @ts-check
// The report holds its receipts, so that a link shows one even without a script.

const slips = new Map([...document.querySelectorAll(".slip")].map((slip) => [slip.id, slip]));
slips.forEach((slip) => slip.remove());
new GameList(find("#games", HTMLElement), async (address) => slips.get(address)?.innerHTML);
