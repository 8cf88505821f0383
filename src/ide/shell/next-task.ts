/** Lets the page draw and hear the user, between two long pieces of work. */
export const nextTask = () => new Promise<void>((resume) => setTimeout(resume));
