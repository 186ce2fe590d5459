export const two = (number) => String(number).padStart(2, "0");
export const minutes = (seconds) => `${Math.floor(seconds / 60)}:${two(Math.floor(seconds % 60))}`;
export const clock = (seconds) => minutes(seconds).padStart("00:00".length, "0");
