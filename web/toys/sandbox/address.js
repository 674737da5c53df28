/** The link to a drawing that the page's address may hold. */
import { makeLink, parseLink } from '../../demo/element/link-format.js';
import { withoutSpace } from './drawing.js';

export function linkedDrawing() {
  const link = parseLink(location.hash);
  const field =
    link?.scene === 'sandbox' && link.settings.find(([name]) => /^drawing$/i.test(name));
  return field ? withoutSpace(field[1]) : undefined;
}

/** Takes it out of the address, and leaves the site's own route. */
export function dropLink() {
  const address = makeLink(location.href, '', {}).replace(/.jiggle=[^#]*$/, '');
  history.replaceState(history.state, '', address);
}
