// Compiled from schemas/ by scripts/build.mjs, as compiling at start-up would cost more than a whole hook.
declare module '#validators' {
  import type { ValidateFunction } from 'ajv';

  export const validateFeature: ValidateFunction;
  export const validateConfig: ValidateFunction;
  export const validateWaiver: ValidateFunction;
}
