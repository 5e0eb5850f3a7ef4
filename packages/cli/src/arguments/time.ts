import {
  messageOf,
  parseAge as readAge,
  parseDate as readDate,
  parseTime as readTime,
} from "@sealtrail/core/internal";
import { InvalidArgumentError } from "commander";

/** Commander names the option at fault only for an error of its own class. */
function forOption(parse: (text: string) => Date): (text: string) => Date {
  return (text) => {
    try {
      return parse(text);
    } catch (error) {
      throw new InvalidArgumentError(messageOf(error));
    }
  };
}

export const parseDate = forOption(readDate);
export const parseTime = forOption(readTime);
export const parseAge = forOption(readAge);
