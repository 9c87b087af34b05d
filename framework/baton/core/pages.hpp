#pragma once

namespace baton {

/// Whether this process can read the byte at `address`. Asking never faults.
bool host_can_read(const void* address);

} // namespace baton
