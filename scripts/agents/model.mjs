// A model that follows a script, in the four wire formats that the agents speak. It listens on loopback only.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

const named = (type, fields) => `event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`;
const unnamed = (data) => `data: ${JSON.stringify(data)}\n\n`;

/** Each turns a move, which is `{ words }` or `{ id, tool, input }`, into a stream of server-sent events. */
const FORMATS = [
  {
    path: /\/messages$/,
    stream({ id, tool, input, words }) {
      const usage = { input_tokens: 1, output_tokens: 1 };
      const [block, delta] = tool
        ? [
            { type: 'tool_use', id, name: tool, input: {} },
            { type: 'input_json_delta', partial_json: JSON.stringify(input) },
          ]
        : [
            { type: 'text', text: '' },
            { type: 'text_delta', text: words },
          ];
      return [
        named('message_start', {
          message: { id, type: 'message', role: 'assistant', model: 'script', content: [], usage },
        }),
        named('content_block_start', { index: 0, content_block: block }),
        named('content_block_delta', { index: 0, delta }),
        named('content_block_stop', { index: 0 }),
        named('message_delta', { delta: { stop_reason: tool ? 'tool_use' : 'end_turn' }, usage }),
        named('message_stop'),
      ];
    },
  },
  {
    path: /\/responses$/,
    stream({ id, tool, input, words }) {
      let item = { type: 'message', id, role: 'assistant', content: [{ type: 'output_text', text: words }] };
      if (typeof input === 'string') item = { type: 'custom_tool_call', call_id: id, name: tool, input };
      else if (tool) item = { type: 'function_call', call_id: id, name: tool, arguments: JSON.stringify(input) };
      return [named('response.output_item.done', { item }), named('response.completed', { response: { id } })];
    },
  },
  {
    path: /\/chat\/completions$/,
    stream({ id, tool, input, words }) {
      const call =
        typeof input === 'string'
          ? { index: 0, id, type: 'custom', custom: { name: tool, input } }
          : { index: 0, id, type: 'function', function: { name: tool, arguments: JSON.stringify(input) } };
      const delta = { role: 'assistant', ...(tool ? { tool_calls: [call] } : { content: words }) };
      const choices = [{ index: 0, delta, finish_reason: tool ? 'tool_calls' : 'stop' }];
      return [unnamed({ id, object: 'chat.completion.chunk', model: 'script', choices }), 'data: [DONE]\n\n'];
    },
  },
  {
    path: /:streamGenerateContent$/,
    stream({ tool, input, words }) {
      const part = tool ? { functionCall: { name: tool, args: input } } : { text: words };
      return [unnamed({ candidates: [{ finishReason: 'STOP', content: { role: 'model', parts: [part] } }] })];
    },
  },
];

/** The text that the agent has added to the conversation since the model last spoke. */
function newsIn(request) {
  const items = request.messages ?? request.input ?? request.contents;
  const isModels = (item) => ['assistant', 'model'].includes(item.role) || item.type?.endsWith('_call');
  const texts = [];
  JSON.stringify(items.slice(items.findLastIndex(isModels) + 1), (_key, value) => {
    if (typeof value === 'string') texts.push(value);
    return value;
  });
  // The first request also holds the instructions, which the formats keep in different places.
  return items.some(isModels) ? texts.join('\n') : JSON.stringify(request);
}

/** `script` is a generator that yields moves, and is given what the agent said in answer to each. */
export async function serveScript(script) {
  let count = 0;
  const server = createServer(async (request, response) => {
    const format = FORMATS.find(({ path }) => path.test(request.url.split('?')[0]));
    const body = JSON.parse((await text(request)) || '{}');
    if (!format) return response.writeHead(404).end();
    // A request that offers no tool is the agent's own housekeeping, such as naming the session.
    const move = (body.tools?.length > 0 && script.next(newsIn(body)).value) || { words: 'Done.' };
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end(format.stream({ id: `move_${++count}`, ...move }).join(''));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${server.address().port}`, close: () => server.close() };
}
