// OTLP JSON, as an exporter writes it.
const attributes = (values) =>
  Object.entries(values).map(([key, value]) => ({
    key,
    value: typeof value === "number" ? { intValue: String(value) } : { stringValue: value },
  }));

export const MARCH = Date.parse("2024-03-01T10:00:00Z");

export function span({ id = "1", parent, trace = "t", kind = 2, time = MARCH, name = "span", ...values }) {
  const times = { startTimeUnixNano: `${time}000000`, endTimeUnixNano: `${time + 5}000000` };
  return { traceId: trace, spanId: id, parentSpanId: parent, name, kind, ...times, attributes: attributes(values) };
}

export const served = (request, more = {}) =>
  span({ "http.request.method": request.split(" ")[0], "http.route": request.split(" ")[1], ...more });

export const batch = (service, spans, resource = {}) => ({
  resourceSpans: [
    { resource: { attributes: attributes({ "service.name": service, ...resource }) }, scopeSpans: [{ spans }] },
  ],
});

export const logLine = (request, status = 200, time = "01/Mar/2024:10:00:00 +0000") =>
  `203.0.113.9 - ann [${time}] "${request} HTTP/1.1" ${status} 12 "https://referrer.example/" "curl/8"\n`;
