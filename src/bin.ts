#!/usr/bin/env node
import { chunkLoader } from './cli/chunks.ts';

chunkLoader(`${import.meta.dirname}/cli`, require)
  .loadMain()
  .main();
