/** Stands in for the four runs that confirm a fix, in tests of what is proposed. The tests of whole missions keep them. */
export const confirmFix = async () => ({});
