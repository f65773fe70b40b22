# Keeps one comment on each merge request, with what merging it would change in the clusters.
# Copy it into .gitlab-ci.yml. To let it comment, set the masked variable GITLAB_TOKEN to a token
# with the scope `api`. A fork has no such variable, and gets the report as an artifact.
kubecanon:
  # Write the image's name here, and not in a variable of the project, which a fork would lack.
  image: REGISTRY/OWNER/kubecanon:0.3.0
  rules:
  - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  script:
  # It takes the options and the PATHs of `kubecanon plan`.
  - /usr/local/share/kubecanon/ci/gitlab.sh --fail-on destroy,refuse
  artifacts:
    when: always
    expose_as: kubecanon
    paths: [kubecanon-report.md]
