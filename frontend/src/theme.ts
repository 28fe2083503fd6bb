import { type AlertProps, type CSSVariablesResolver, createTheme } from "@mantine/core";

export const theme = createTheme({
  primaryColor: "cyan",
  primaryShade: 9, // white on any lighter one falls short of WCAG AA
  respectReducedMotion: true,
  defaultRadius: "md",
  headings: {
    fontWeight: "600",
    sizes: { h1: { fontSize: "1.5rem" }, h2: { fontSize: "1.05rem" }, h3: { fontSize: "0.9rem" } },
  },
  components: {
    Paper: { defaultProps: { withBorder: true } },
    Alert: {
      vars: (_: unknown, { color = "cyan" }: AlertProps) => ({
        root: {
          "--alert-bg": `color-mix(in srgb, var(--mantine-color-${color}-6) 9%, var(--mantine-color-body))`,
          "--alert-bd": `1px solid color-mix(in srgb, var(--mantine-color-${color}-6) 35%, transparent)`,
        },
      }),
      styles: { title: { color: "var(--mantine-color-text)" } },
    },
    NavLink: { styles: { description: { color: "var(--mantine-color-dimmed)", opacity: 1 } } },
    InputWrapper: { styles: { description: { fontSize: "var(--mantine-font-size-xs)" } } },
  },
});

/** Mantine's dimmed text and its red for errors are too faint to meet WCAG AA. */
export const variables: CSSVariablesResolver = ({ colors: { gray, dark, red } }) => ({
  variables: {},
  light: {
    "--mantine-color-dimmed": "#626a72",
    "--mantine-color-cyan-filled-hover": "#095c6b",
    "--mantine-color-error": red[9],
    "--mantine-color-placeholder": "#70777f",
    "--tidenet-backdrop": gray[0],
    "--tidenet-rule": gray[3],
  },
  dark: {
    "--mantine-color-dimmed": "#b4b5b9",
    "--mantine-color-error": red[4],
    "--mantine-color-placeholder": "#969696",
    "--tidenet-backdrop": dark[8],
    "--tidenet-rule": dark[4],
  },
});
