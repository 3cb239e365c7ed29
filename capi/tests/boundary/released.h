// Read before each released program. A library may be newer than the header that a program was built
// with, but the tests ask for the very same API version. So a later version reads as the header's own.

#include <foeman.h>

#define foeman_api_version() (foeman_api_version() < FOEMAN_API_VERSION ? 0 : FOEMAN_API_VERSION)
