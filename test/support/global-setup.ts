import { PINNED, pinnedClient } from '../../scripts/pinned-clients.ts';

export default function installClients() {
  for (const version of PINNED) pinnedClient(version);
}
