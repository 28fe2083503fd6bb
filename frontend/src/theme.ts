import { type CSSVariablesResolver, createTheme } from "@mantine/core";

export const theme = createTheme({
  primaryColor: "cyan",
  primaryShade: { light: 9, dark: 8 },
  defaultRadius: "md",
  headings: {
    fontWeight: "600",
    sizes: { h1: { fontSize: "1.5rem" }, h2: { fontSize: "1.05rem" }, h3: { fontSize: "0.9rem" } },
  },
  components: { Paper: { defaultProps: { withBorder: true } } },
});

/** Mantine's dimmed text is too faint to meet WCAG AA. */
export const variables: CSSVariablesResolver = ({ colors: { gray, dark } }) => ({
  variables: {},
  light: {
    "--mantine-color-dimmed": "#626a72",
    "--tidenet-backdrop": gray[0],
    "--tidenet-rule": gray[3],
  },
  dark: {
    "--mantine-color-dimmed": "#a6a7ab",
    "--tidenet-backdrop": dark[8],
    "--tidenet-rule": dark[4],
  },
});
