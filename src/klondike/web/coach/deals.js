export function installDeals() {}
