/** The same for a review wherever it is shown. @param {Review} review */
export function reviewIdentity(review) {
  return review.id ?? JSON.stringify([review.author, review.date, review.title, review.text]);
}
