# The .deb. packaging/build sets the variables and fills dist/.stage.
name: cango
version: ${VERSION}
arch: ${ARCH}
section: games
maintainer: Cango maintainers <maintainers@users.noreply.cango.example>
homepage: https://github.com/cango/cango
description: |
  real-time multiplayer game for the terminal
  Play alone, or host a server that friends join with plain ssh.
depends: [passwd, init-system-helpers (>= 1.61)]
umask: 0o022
contents:
  - { src: dist/.stage/cango, dst: /usr/bin/cango, file_info: { mode: 0o755 } }
  - { src: dist/.stage/cango.toml, dst: /etc/cango/cango.toml, type: config, file_info: { mode: 0o640 } }
  - { src: packaging/cango.service, dst: /lib/systemd/system/cango.service }
  - { src: dist/.stage/cango.bash, dst: /usr/share/bash-completion/completions/cango }
  - { src: dist/.stage/cango.zsh, dst: /usr/share/zsh/vendor-completions/_cango }
  - { src: dist/.stage/cango.fish, dst: /usr/share/fish/vendor_completions.d/cango.fish }
  - { src: docs/*.md, dst: /usr/share/doc/cango/ }
  - { src: CHANGELOG.md, dst: /usr/share/doc/cango/CHANGELOG.md }
  - { src: proto/*.proto, dst: /usr/share/doc/cango/proto/ }
scripts:
  postinstall: packaging/postinst
  preremove: packaging/prerm
  postremove: packaging/postrm
