// Times are in seconds. Those of the protocol are the defaults of RFC 3561, section 10.

export const ACTIVE_ROUTE_TIMEOUT = 3;
/** The lifetime that a destination gives a route to itself. */
export const MY_ROUTE_TIMEOUT = 6;
/** How long an origin waits for a reply. */
export const NET_TRAVERSAL_TIME = 2.8;
/** The life of a reverse route, and of a seen request. */
export const PATH_DISCOVERY_TIME = 5.6;
export const MOST_HOPS = 35;
export const HELLO_INTERVAL = 1;

// The longest random delays. Without them, neighbours that act on the same event would collide every time.
export const HELLO_JITTER = 0.1;
export const RETRY_JITTER = 0.1;
export const REPEAT_JITTER = 0.01;

/** Two hello intervals, and the delay that the second hello may have. */
export const LONGEST_SILENCE = 2 * HELLO_INTERVAL + HELLO_JITTER;

/** The least time between two messages from one buffer, so that a backlog does not jam its own route. */
export const DRAIN_INTERVAL = 0.05;
export const BUFFER_SIZE = 200;
export const MAILBOX_SIZE = 200;

/** The execution time of each handler run, and of each message handled. */
export const COST = 0.0001;
