export interface Check {
  name: string;
  level: 'ok' | 'warning' | 'error';
  message: string;
  fix: string | null;
}

export const fine = (name: string, message: string): Check => ({ name, level: 'ok', message, fix: null });
export const warning = (name: string, message: string, fix: string): Check => ({
  name,
  level: 'warning',
  message,
  fix,
});
export const problem = (name: string, message: string, fix: string): Check => ({ name, level: 'error', message, fix });
