// How to start each agent's CLI, with no questions asked, against a model at `url`, and how its tools are called.
import { join } from 'node:path';

const PROMPT = 'Work one shift.';

/** `start` gives the arguments, the environment, and the files for the new home folder. */
export const CLIS = {
  claude: {
    package: '@anthropic-ai/claude-code',
    version: '2.1.358',
    // The package's own entry point is put in place by an install script, and none is run here.
    program: `@anthropic-ai/claude-code-linux-${process.arch}/claude`,
    start: ({ url }) => ({
      args: ['-p', PROMPT, '--permission-mode', 'acceptEdits', '--allowedTools', 'Bash'],
      env: { ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: 'none', CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1' },
    }),
    shell: (command) => ({ tool: 'Bash', input: { command } }),
    create: (file_path, content) => ({ tool: 'Write', input: { file_path, content } }),
  },
  codex: {
    package: '@openai/codex',
    version: '0.177.4',
    program: '.bin/codex',
    start: ({ url, root, writable }) => ({
      args: [
        ...['exec', '--sandbox', 'workspace-write', ...writable.flatMap((folder) => ['--add-dir', folder])],
        // In place of approving the hooks in /hooks, which takes a person.
        ...['--dangerously-bypass-hook-trust', PROMPT],
      ],
      files: {
        '.codex/config.toml': [
          'model = "gpt-5.5"',
          'model_provider = "script"',
          'features.plugins = false',
          `model_providers.script = { name = "script", base_url = "${url}", wire_api = "responses" }`,
          `projects."${root}".trust_level = "trusted"`,
        ].join('\n'),
      },
    }),
    shell: (cmd) => ({ tool: 'exec_command', input: { cmd, yield_time_ms: 30_000 } }),
    create: (file, content) => ({
      tool: 'apply_patch',
      input: `*** Begin Patch\n*** Add File: ${file}\n${content.trimEnd().replace(/^/gm, '+')}\n*** End Patch\n`,
    }),
  },
  gemini: {
    package: '@google/gemini-cli',
    version: '0.72.0',
    program: '.bin/gemini',
    start: ({ url, root }) => ({
      args: ['-p', PROMPT, '--model', 'gemini-2.5-pro', '--approval-mode', 'yolo'],
      env: { GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: 'none' },
      files: {
        '.gemini/settings.json': JSON.stringify({
          security: { auth: { selectedType: 'gemini-api-key' } },
          privacy: { usageStatisticsEnabled: false },
        }),
        '.gemini/trustedFolders.json': JSON.stringify({ [root]: 'TRUST_FOLDER' }),
      },
    }),
    shell: (command) => ({ tool: 'run_shell_command', input: { command } }),
    create: (file_path, content) => ({ tool: 'write_file', input: { file_path, content } }),
  },
  copilot: {
    package: '@github/copilot',
    version: '1.0.102',
    program: '.bin/copilot',
    start: ({ url, modelName }) => ({
      args: ['-p', PROMPT, '--allow-all-tools', '--no-auto-update'],
      // COPILOT_ALLOW_ALL also trusts the folder, without which its hooks do not run.
      env: {
        COPILOT_OFFLINE: 'true',
        COPILOT_PROVIDER_BASE_URL: url,
        COPILOT_MODEL: modelName,
        COPILOT_ALLOW_ALL: 'true',
      },
    }),
    shell: (command) => ({ tool: 'bash', input: { command, description: 'Run it', initial_wait: 60 } }),
    create: (path, file_text) => ({ tool: 'create', input: { path, file_text } }),
  },
};

export const programOf = (name, folder) => join(folder, name, 'node_modules', CLIS[name].program);
