version: v2
modules:
  - path: proto
lint:
  use: [STANDARD]
  # The protocol keeps the names known from Unity 2D MMO servers: C_Move, S_Spawn, MOVE_DIR_NONE.
  except: [MESSAGE_PASCAL_CASE, ENUM_ZERO_VALUE_SUFFIX, PACKAGE_DIRECTORY_MATCH, PACKAGE_VERSION_SUFFIX]
breaking:
  use: [FILE]
