title: Logistic Regression, Step by Step
author: the book's contributors
copyright: "2027"
exclude_patterns: [".*", "*.md", benchmarks, dist, docs, logitbook-notebooks, src, tests]

execute:
  execute_notebooks: force
  timeout: 300
  stderr_output: error

html:
  extra_footer: Text under CC BY 4.0, code under the MIT licence.

sphinx:
  extra_extensions: [logitbook.site.extension]
  recursive_update: true
  config:
    include_patterns: ["book/*"]
    html_copy_source: false
    nb_execution_raise_on_error: true
    nb_execution_show_tb: true
    nb_merge_streams: true
    nb_code_prompt_show: Show the code for this figure
    nb_code_prompt_hide: Hide the code for this figure
    myst_heading_anchors: 3
    mathjax3_config:
      options: {enableMenu: false}
    html_theme_options:
      use_download_button: false
      back_to_top_button: false  # it would cover the labs' buttons
      use_fullscreen_button: false
      secondary_sidebar_items: []
      launch_buttons: {}
      navbar_persistent: []  # or a second header appears, and takes over the phone's menu button
    html_context: {default_mode: auto}
